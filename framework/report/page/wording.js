// Numbers, times and values as text.

const countFormat = new Intl.NumberFormat("en-US");

function countText(count) {
  return countFormat.format(count);
}

function counted(count, noun) {
  return `${countText(count)} ${noun}${count === 1 ? "" : "s"}`;
}

function statusText(status) {
  return status.replace("_", " ");
}

// A whole number keeps all its digits, unless it is large and most of them are zeros.
function numberText(number, digits = 6) {
  const size = Math.abs(number);
  const rounded = Number(number.toPrecision(digits));
  if (Number.isSafeInteger(number) && (size < 1e9 || rounded !== number)) {
    return String(number);
  }
  return size < 1e-4 || size >= 1e9 ? rounded.toExponential().replace("+", "") : String(rounded);
}

function exactText(value) {
  return typeof value === "string" ? value : JSON.stringify(value);
}

// For a table or a plot: six significant digits, and nothing for null.
function cellText(value) {
  if (value === null) {
    return "";
  }
  return typeof value === "number" ? numberText(value) : exactText(value);
}

function clipped(text, limit) {
  return text.length > limit ? `${text.slice(0, limit - 1)}…` : text;
}

// Without the sequences that steer a terminal.
function withoutColours(log) {
  return log.replace(/\x1b\[[0-9;?]*[A-Za-z]/g, "");
}

function durationText(seconds) {
  const whole = Math.round(seconds);
  if (seconds < 0.9995) {
    return `${Number((seconds * 1000).toPrecision(3))} ms`;
  }
  if (whole < 60) {
    return `${Number(seconds.toPrecision(3))} s`;
  }
  if (whole < 3600) {
    return `${Math.floor(whole / 60)} min ${whole % 60} s`;
  }
  return `${Math.floor(whole / 3600)} h ${Math.floor((whole % 3600) / 60)} min`;
}

function sizeText(bytes) {
  const units = ["B", "KiB", "MiB", "GiB", "TiB"];
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), units.length - 1);
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${units[power]}`;
}

function timeText(timestamp) {
  return `${timestamp.slice(0, 10)} ${timestamp.slice(11, 19)} UTC`;
}

function programText({name, version}) {
  return version ? `${name} ${version}` : name;
}
