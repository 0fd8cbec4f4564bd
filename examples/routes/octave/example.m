% The step response of a damped oscillator.
clear all
damping = 0.1;
frequency = 2 * pi;

slope = @(x, t) [x(2); frequency^2 * (1 - x(1)) - 2 * damping * frequency * x(2)];
t = linspace(0, 2, 2001);
x = lsode(slope, [0; 0], t);

[peak, index] = max(x(:, 1));
overshoot = peak - 1;
peak_time = t(index);
