"""What use cases run on: the application, timers, the worker and admission."""
