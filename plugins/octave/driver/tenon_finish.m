% Writes the report and ends Octave: with the given failure, or with the plots and the values.
function tenon_finish(failure)
  request = tenon_request();
  cd(request.directory);

  if (nargin == 0)
    try
      refuse_warning(request);
      values = tenon_json(returned_variables(request), "");
      save_plots(request);
      report = ['{"values":' values ',"complete":true}'];
    catch problem
      tenon_finish(problem.message);
    end
  else
    failure = strtrim(strrep(failure, [request.directory "/"], ""));
    fprintf(stderr, "error: %s\n", failure);
    report = tenon_json(struct("error", failure), "");
  end

  file = fopen("tenon-report.json", "w");
  fputs(file, [report "\n"]);
  fclose(file);
  builtin("quit", nargin);
end

function refuse_warning(request)
  if (strcmp(request.warnings, "fail") && !isempty(lastwarn()))
    error("warning: %s", lastwarn());
  end
end

function variables = returned_variables(request)
  defined = evalin("base", "builtin('who')");

  variables = struct();
  for index = 1:numel(request.values)
    name = request.values{index};
    if (!any(strcmp(defined, name)))
      error("the script leaves no variable '%s'", name);
    end
    variables.(name) = evalin("base", name);
  end
end

function save_plots(request)
  figures = sort(get(0, "children"));
  if (numel(figures) < numel(request.plots))
    error("`plots` names %d, but the script drew %d", numel(request.plots), numel(figures));
  end

  for index = 1:numel(request.plots)
    % Plain PNG would need Ghostscript.
    device = request.plot_format;
    if (strcmp(device, "png") && strcmp(graphics_toolkit(figures(index)), "gnuplot"))
      device = "pngcairo";
    end

    file = [request.plots{index} "." request.plot_format];
    print(figures(index), ["-d" device], sprintf("-S%d,%d", request.plot_size), file);
  end
end
