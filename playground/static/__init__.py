"""The playground as a static site: the same application, run by Pyodide in a worker of the browser."""
