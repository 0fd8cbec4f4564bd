% A variable as JSON, with all digits. `name` is for messages.
function json = tenon_json(value, name)
  if (ischar(value) && rows(value) <= 1)
    json = json_text(value);
  elseif (ischar(value))
    json = tenon_json(cellstr(value), name);
  elseif (isa(value, "containers.Map"))
    json = json_map(cellfun(@num2str, keys(value), "UniformOutput", false), values(value), name);
  elseif (isstruct(value) && isscalar(value))
    json = json_map(fieldnames(value), struct2cell(value), name);
  elseif (!(isnumeric(value) || islogical(value) || iscell(value) || isstruct(value)))
    error("the value '%s' is of class %s, which cannot be returned", name, class(value));
  elseif (!isempty(value) && !isvector(value))
    json = json_list(slices(value), name);
  elseif (iscell(value))
    json = json_list(value, name);
  elseif (isstruct(value))
    json = json_list(num2cell(value), name);
  else
    json = json_numbers(full(value), name);
  end
end

% Along the first dimension: the rows of a matrix.
function parts = slices(value)
  shape = [size(value)(2:end), 1];
  parts = arrayfun(@(row) reshape(value(row, :), shape), 1:rows(value), "UniformOutput", false);
end

function json = json_numbers(numbers, name)
  if (iscomplex(numbers))
    error("the value '%s' is complex; return its real and imaginary parts", name);
  end
  if (!all(isfinite(numbers)))
    error("the value '%s' is %g, not a finite number", name, numbers(!isfinite(numbers))(1));
  end

  if (islogical(numbers))
    json = strjoin({"false", "true"}(numbers(:) + 1), ",");
  elseif (isinteger(numbers))
    json = sprintf("%d,", numbers)(1:end - 1);
  else
    json = sprintf("%.17g,", numbers)(1:end - 1);
  end

  if (!isscalar(numbers))
    json = ["[" json "]"];
  end
end

function json = json_text(text)
  text = strrep(strrep(__u8_validate__(text), '\', '\\'), '"', '\"');
  for code = 0:31
    text = strrep(text, char(code), sprintf('\\u%04x', code));
  end
  json = ['"' text '"'];
end

function json = json_list(items, name)
  items = cellfun(@(item) tenon_json(item, name), items(:)', "UniformOutput", false);
  json = ["[" strjoin(items, ",") "]"];
end

function json = json_map(names, items, name)
  members = cell(1, numel(names));
  for index = 1:numel(names)
    place = merge(isempty(name), names{index}, [name "." names{index}]);
    members{index} = [json_text(names{index}) ":" tenon_json(items{index}, place)];
  end
  json = ["{" strjoin(members, ",") "}"];
end
