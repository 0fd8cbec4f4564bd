% The step's fields, and its `directory`. They survive `clear all`.
function fields = tenon_request()
  mlock();
  persistent request = read_request();
  fields = request;
end

function request = read_request()
  request = shaped(load("-text", "tenon-driver/request.txt").data);
  request.directory = pwd();
end

% data_text.hpp describes what the file holds.
function value = shaped(data)
  if (isa(data, "uint8"))
    value = char(data);
    if (isempty(value))
      value = "";
    end
  elseif (!iscell(data))
    value = data;
  elseif (rows(data) == 2)
    value = struct();
    for index = 1:columns(data)
      value.(char(data{1, index})) = shaped(data{2, index});
    end
  else
    value = shaped_list(data);
  end
end

function value = shaped_list(data)
  is_number = cellfun("isclass", data, "double");
  if (all(is_number))
    data(cellfun("isempty", data)) = NaN;
    value = [data{:}];
    return;
  end

  value = cellfun(@shaped, data, "UniformOutput", false);
  is_row = cellfun("isclass", value, "double") & cellfun("size", value, 1) == 1 & !is_number;
  if (all(cellfun("islogical", data)))
    value = [value{:}];
  elseif (all(is_row) && size_equal(value{:}))
    value = vertcat(value{:});
  elseif (all(cellfun(@(item) is_like(item, value{1}), value)))
    value = [value{:}];
  end
end

function answer = is_like(item, first)
  answer = isstruct(item) && isstruct(first) && isscalar(item) ...
           && isequal(sort(fieldnames(item)), sort(fieldnames(first)));
end
