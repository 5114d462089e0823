"""The public functions, each in a module of its name. They check their input and call the layers below."""
