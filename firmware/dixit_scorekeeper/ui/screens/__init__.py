"""The screens, in one folder for each thing that a table does. `routes` leads between them."""
