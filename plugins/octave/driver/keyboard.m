% Stands in for Octave's own, which would prompt for ever.
function keyboard(varargin)
  error("keyboard: a step has nobody to type");
end
