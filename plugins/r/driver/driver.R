# Runs the user's script in the global environment, and writes the report. Nothing of the driver
# is visible from there, and nothing that the script defines reaches the driver.

local(envir = new.env(parent = baseenv()), {
  # Compiling the driver would take longer than running it.
  jit_level <- compiler::enableJIT(0)

  sys.source("tenon-driver/parameters.R", environment())
  sys.source("tenon-driver/values.R", environment())

  request <- readRDS("tenon-driver/request.rds")
  step_directory <- getwd()
  plot_folder <- tempfile()
  place <- request$script

  end_with_report <- function(json, status) {
    writeLines(json, file.path(step_directory, "tenon-report.json"), useBytes = TRUE)
    quit("no", status)
  }

  fail <- function(condition) {
    call <- conditionCall(condition)
    words <- conditionMessage(condition)
    if (!is.null(call) && !identical(call, quote(eval(statement, globalenv())))) {
      words <- sprintf("in %s: %s", deparse(call, nlines = 1), words)
    }

    words <- paste(c(place, words), collapse = ": ")
    message(words)
    end_with_report(json_map("error", json_text(words)), 1)
  }

  # Each device numbers its own pages, so the names sort in the order of drawing.
  open_device <- function(...) {
    size <- unlist(request$plot_size)
    device <- length(list.files(plot_folder))
    pages <- file.path(plot_folder, sprintf("%06d-%%06d", device))

    if (length(request$plots) == 0) {
      grDevices::pdf(NULL)
    } else if (request$plot_format == "png") {
      grDevices::png(pages, size[1], size[2], res = 96)
    } else {
      grDevices::svg(pages, size[1] / 96, size[2] / 96)
    }
  }

  save_plots <- function() {
    grDevices::graphics.off()
    pages <- list.files(plot_folder, full.names = TRUE)
    wanted <- sprintf("%s.%s", unlist(request$plots), request$plot_format)

    if (length(pages) < length(wanted)) {
      stop(sprintf("`plots` names %d, but the script drew %d", length(wanted), length(pages)),
           call. = FALSE)
    }
    file.copy(pages[seq_along(wanted)], file.path(step_directory, wanted), overwrite = TRUE)
  }

  finish <- function() {
    compiler::enableJIT(0)
    place <<- NULL

    save_plots()
    values <- json_variables(as.character(request$values))
    end_with_report(json_map(c("values", "complete"), c(values, "true")), 0)
  }

  # Stands in for quit, which would end R before the report is written.
  quit_script <- function(save = "no", status = 0, ...) {
    if (status != 0) {
      fail(simpleError(paste("the script quit with status", status)))
    }
    tryCatch(finish(), error = fail)
  }

  run_script <- function() {
    statements <- tryCatch(
      parse(file.path(".", request$script), keep.source = TRUE, encoding = "UTF-8"),
      error = function(error) stop(conditionMessage(error), call. = FALSE)
    )

    compiler::enableJIT(jit_level)
    for (index in seq_along(statements)) {
      place <<- sprintf("%s:%d", request$script, attr(statements, "srcref")[[index]][1])
      statement <- statements[[index]]

      # Printing is what draws a lattice or ggplot2 figure.
      result <- withVisible(eval(statement, globalenv()))
      if (result$visible) {
        eval(quote(base::print(x)), list(x = result$value), globalenv())
      }
      require_guards()
    }
  }

  stand_ins <- list(q = quit_script, quit = quit_script,
                    rm = remove_but_unread, remove = remove_but_unread)
  attach(stand_ins, name = "tenon", warn.conflicts = FALSE)

  dir.create(plot_folder)
  options(device = open_device, warn = if (request$warnings == "fail") 2 else 1)
  if (!is.null(request[["seed"]])) {
    set.seed(request[["seed"]])
  }

  tryCatch({
    give_parameters(request$parameters)
    run_script()
    finish()
  }, error = fail)
})
