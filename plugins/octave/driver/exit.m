% Stands in for Octave's own, which would end it before the report is written.
function exit(status = 0, varargin)
  if (ischar(status) || status == 0)
    tenon_finish();
  else
    tenon_finish(sprintf("the script exited with status %d", status));
  end
end
