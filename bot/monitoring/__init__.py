"""What a host can watch: health and metrics, on a port that is off unless asked for."""
