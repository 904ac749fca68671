"""The server: pages, the HTTP API, Socket.IO and the threads that train."""
