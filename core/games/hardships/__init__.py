"""Heroes & Hardships: the Combat Track, pools of d10, and Wounds."""
