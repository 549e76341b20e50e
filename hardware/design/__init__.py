"""Makes every generated file under hardware/."""
