"""The page that ours are measured against: it only echoes its input."""

import streamlit as st

text = st.text_area("Article")
st.button("Analyze")
st.text(f"{st.slider('Slider', 0, 100, 50)} {st.selectbox('Choice', ['a', 'b'])} {text}")
