"""What the panel shows and how gestures change it. Touches no pin, save file or clock."""
