function quit(varargin)
  exit(varargin{:});
end
