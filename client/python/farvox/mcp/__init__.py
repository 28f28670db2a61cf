"""A bot as an MCP server, for language models: `python3 -m farvox.mcp --help`. Only server.py needs the SDK."""
