% Runs the user's script in the base workspace, or calls the user's function.
function tenon_run()
  request = tenon_request();
  set_up(request);

  try
    if (isfield(request, "arguments"))
      call_function(request);
    else
      run_script(request);
    end
  catch problem
    tenon_finish(described(problem, request));
  end
  tenon_finish();
end

function set_up(request)
  crash_dumps_octave_core(false);
  save_header_format_string("# Created by Octave");
  set(0, "defaultfigurevisible", "off");
  warning("off", "Octave:gnuplot-graphics");
  warning("off", "print:nogs");

  if (isfield(request, "seed"))
    % Generators in the same state would give related numbers.
    generators = {@rand, @randn, @rande, @randg, @randp};
    for index = 1:numel(generators)
      generators{index}("state", [request.seed, index]);
    end
  end
  lastwarn("");
end

function run_script(request)
  for [value, name] = request.parameters
    % Octave warns if a variable exists before it is declared global.
    if (!any(strcmp(request.globals, name)))
      assignin("base", name, value);
    end
  end
  evalin("base", 'source([tenon_request().directory "/" tenon_request().script]);');
end

function call_function(request)
  given = cell(1, numfields(request.parameters));
  for index = 1:numel(given)
    given{index} = request.parameters.(request.arguments{index});
  end

  % A function may compute more for each further result that is asked of it.
  wanted = 0;
  for index = 1:numel(request.values)
    wanted = max(wanted, find(strcmp(request.results, request.values{index})));
  end

  results = cell(1, wanted);
  [~, name] = fileparts(request.script);
  [results{:}] = feval(name, given{:});

  for index = 1:numel(results)
    assignin("base", request.results{index}, results{index});
  end
end

% With the innermost line of the user's own files.
function text = described(problem, request)
  text = problem.message;
  if (!isempty(strfind(text, "no graphics toolkits")))
    text = [text " Install the packages gnuplot-nox and fonts-freefont-otf."];
  end

  is_below = @(file, folder) strncmp(file, folder, numel(folder));
  for frame = problem.stack(:)'
    if (is_below(frame.file, request.directory) && frame.line > 0 ...
        && !is_below(frame.file, [request.directory "/tenon-driver/"]))
      text = sprintf("%s:%d: %s", frame.file, frame.line, text);
      return;
    end
  end
end
