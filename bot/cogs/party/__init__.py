"""`/party`: rolls for everyone, calls, chases and Fear."""
