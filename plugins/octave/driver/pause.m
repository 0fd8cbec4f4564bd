% Stands in for Octave's own, which would wait for ever for a key.
function varargout = pause(varargin)
  if (nargin > 0 && !isequal(varargin{1}, Inf))
    [varargout{1:nargout}] = builtin("pause", varargin{:});
  end
end
