"""The same device code on mock pins and an emulated panel."""
