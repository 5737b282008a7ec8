"""The workbench: a page in the browser, and the server that evaluates every rule for it."""
