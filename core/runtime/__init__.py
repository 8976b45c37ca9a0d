"""What use cases run on: the application, timers, the workers and load shedding."""
