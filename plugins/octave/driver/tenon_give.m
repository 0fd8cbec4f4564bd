% Sets a parameter in the caller's workspace, but only the first time.
function tenon_give(name)
  mlock();
  persistent unread = tenon_request().parameters;

  if (isfield(unread, name))
    assignin("caller", name, unread.(name));
    unread = rmfield(unread, name);
  end
end
