# Writes variables as JSON.

json_text <- function(text) {
  text <- iconv(enc2utf8(text), "UTF-8", "UTF-8", sub = "?")
  text <- gsub("([\"\\\\])", "\\\\\\1", text)
  for (code in 1:31) {
    text <- gsub(intToUtf8(code), sprintf("\\u%04x", code), text, fixed = TRUE)
  }
  sprintf("\"%s\"", text)
}

json_list <- function(items) sprintf("[%s]", paste(items, collapse = ","))

json_map <- function(keys, items) {
  sprintf("{%s}", paste(sprintf("%s:%s", json_text(as.character(keys)), items), collapse = ","))
}

# A map where every item has a name of its own, and else a list.
json_items <- function(keys, items) {
  is_map <- !is.null(keys) && all(nzchar(keys) & !is.na(keys)) && !anyDuplicated(keys)
  if (is_map) json_map(keys, items) else json_list(items)
}

refuse_value <- function(name, found, expected) {
  stop(sprintf("the value '%s' is %s, not %s", name, found, expected), call. = FALSE)
}

# NA is null, but only in a data frame.
json_scalars <- function(vector, name, allow_na = FALSE) {
  if (inherits(vector, "POSIXt")) {
    vector <- format(vector, "%Y-%m-%dT%H:%M:%S")
  } else if (is.factor(vector) || inherits(vector, "Date")) {
    vector <- as.character(vector)
  }
  vector <- as.vector(vector)

  is_bad <- if (is.numeric(vector)) !is.finite(vector) else is.na(vector)
  is_null <- allow_na & is.na(vector)
  if (any(is_bad & !is_null)) {
    refuse_value(name, vector[is_bad & !is_null][1], "a finite number or text")
  }

  items <- switch(typeof(vector),
    character = json_text(vector),
    logical = tolower(vector),
    integer = ,
    double = sprintf("%.17g", vector),
    refuse_value(name, paste("of type", typeof(vector)), "a real number or text")
  )
  replace(items, is_null, "null")
}

json_data_frame <- function(frame, name) {
  if (.row_names_info(frame) > 0 && is.character(attr(frame, "row.names"))) {
    frame <- cbind(row = rownames(frame), frame)
  }

  columns <- Map(function(column, key) {
    place <- paste0(name, "$", key)
    if (is.list(column)) {
      vapply(column, json_value, "", place)
    } else if (NCOL(column) > 1) {
      apply(column, 1, json_value, place)
    } else {
      json_scalars(column, place, allow_na = TRUE)
    }
  }, frame, names(frame))

  json_row <- function(row) json_items(names(frame), vapply(columns, `[`, "", row))
  json_list(vapply(seq_len(nrow(frame)), json_row, ""))
}

json_value <- function(value, name) {
  if (is.null(value)) {
    return("null")
  }
  if (is.data.frame(value)) {
    return(json_data_frame(value, name))
  }
  if (length(dim(value)) > 1) {
    return(json_items(rownames(value), vapply(asplit(value, 1), json_value, "", name)))
  }
  if (is.list(value) && !inherits(value, "POSIXt")) {
    return(json_items(names(value), vapply(unclass(value), json_value, "", name)))
  }
  if (!is.atomic(value) && !inherits(value, "POSIXt")) {
    refuse_value(name, paste("of class", class(value)[1]), "a vector, a list or a data frame")
  }

  items <- json_scalars(value, name)
  if (length(items) == 1 && !inherits(value, "AsIs")) items else json_items(names(value), items)
}

json_variables <- function(variables) {
  json_variable <- function(name) {
    if (!exists(name, globalenv(), inherits = FALSE)) {
      stop(sprintf("the script leaves no variable '%s'", name), call. = FALSE)
    }
    json_value(get(name, globalenv()), name)
  }
  json_map(variables, vapply(variables, json_variable, ""))
}
