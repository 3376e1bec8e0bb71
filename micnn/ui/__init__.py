"""What the pages share. Nothing else in micnn imports streamlit."""
