"""What every optimiser and game builds on. Knows neither."""

VERSION = "0.1.0"
