# A run that lasts long enough to be cancelled.
version: tenon.command/1
argv: [sleep, 600]
