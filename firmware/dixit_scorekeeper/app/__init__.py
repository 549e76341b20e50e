"""The one loop, which ties the controls, the screens, the store and the panel together."""
