# Gives the script its parameters.

is_scalar <- function(value) is.atomic(value) && length(value) == 1
is_map <- function(value) is.list(value) && !is.null(names(value))

# A vector if the items are scalars of one type, with NA for null.
as_vector <- function(items) {
  given <- Filter(Negate(is.null), items)
  types <- unique(vapply(given, typeof, ""))
  if (length(types) > 1 || !all(vapply(given, is_scalar, TRUE))) {
    return(lapply(items, shaped))
  }

  items[vapply(items, is.null, TRUE)] <- NA
  c(if (length(items) == 0) numeric(), unlist(items))
}

as_data_frame <- function(rows) {
  columns <- unique(unlist(lapply(rows, names)))
  cells <- sapply(columns, function(name) as_vector(lapply(rows, `[[`, name)), simplify = FALSE)
  list2DF(cells, length(rows))
}

# The request holds nothing but scalars and lists.
shaped <- function(value) {
  if (!is.list(value)) {
    return(value)
  }
  if (is_map(value)) {
    return(lapply(value, shaped))
  }
  if (length(value) == 0 || !all(vapply(value, is.list, TRUE))) {
    return(as_vector(value))
  }
  if (all(vapply(value, is_map, TRUE))) {
    return(as_data_frame(value))
  }

  rows <- lapply(value, shaped)
  is_matrix <- all(vapply(rows, is.numeric, TRUE) & !vapply(rows, is.matrix, TRUE)) &&
    length(unique(lengths(rows))) == 1
  if (is_matrix) do.call(rbind, rows) else rows
}

# The parameters that the script has yet to read.
unread <- new.env()

# The user's code that a frame of the stack is running, without the target of an assignment.
running_code <- function(frame) {
  running <- sys.function(frame)
  if (is.primitive(running)) {
    return(NULL)
  }
  if (identical(environment(running), globalenv())) {
    return(body(running))
  }

  variables <- sys.frame(frame)
  if (!identical(running, eval) || !identical(variables$envir, globalenv())) {
    return(NULL)
  }
  code <- if (is.expression(variables$expr)) variables$expr[[1]] else variables$expr
  if (inherits(code, c("<-", "=")) && is.name(code[[2]])) code[[3]] else code
}

# R also looks at a variable such as `c` or `gamma` on its way to the function of that name.
is_sought_as_function <- function(name) {
  frames <- seq_len(sys.nframe())
  exists(name, parent.env(globalenv()), mode = "function") &&
    !name %in% unlist(lapply(frames, function(frame) all.vars(running_code(frame))))
}

# Until its first read, the variable ignores what is assigned to it: the script's own default.
# From then on it is an ordinary variable.
guard <- function(name) {
  force(name)
  binding <- function(assigned) {
    value <- unread[[name]]
    if (missing(assigned) && !is_sought_as_function(name)) {
      rm(list = name, envir = unread)
      rm(list = name, envir = globalenv())
      assign(name, value, envir = globalenv())
    }
    value
  }
  makeActiveBinding(name, binding, globalenv())
}

guard_unread <- function() {
  for (name in setdiff(names(unread), names(globalenv()))) {
    guard(name)
  }
}

give_parameters <- function(parameters) {
  list2env(lapply(parameters, shaped), unread)
  guard_unread()
}

# Stands in for rm, since many a script starts with rm(list = ls()).
remove_but_unread <- function(...) {
  call <- sys.call()
  call[[1]] <- base::rm
  eval(call, parent.frame())
  guard_unread()
}

# Fails if the script got around a guard, as base::rm does.
require_guards <- function() {
  guard_unread()
  for (name in names(unread)) {
    if (!bindingIsActive(name, globalenv())) {
      stop(sprintf("the parameter '%s' was removed and set anew before it was read", name),
           call. = FALSE)
    }
  }
}
