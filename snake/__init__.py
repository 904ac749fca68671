"""Snake: its rules, what a network senses of it, and what the network is paid for."""
