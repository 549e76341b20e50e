"""Pictures of a game that several folders of screens show."""
