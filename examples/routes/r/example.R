# How well does a polynomial in speed explain the distance that a car needs to stop?
degree <- 1

model <- lm(dist ~ poly(speed, degree, raw = TRUE), data = cars)
r_squared <- summary(model)$r.squared
coefficients <- unname(coef(model))

plot(cars, xlab = "Speed (mph)", ylab = "Stopping distance (ft)")
lines(cars$speed, fitted(model))
