"""The optional parts: battery gauge, clock chip, button lights and piezo."""
