"""Choose the model and the report in use, and retrain on the user's labels."""

import streamlit as st

from micnn.ui.model_choice import show_model_in_use, show_report_in_use
from micnn.ui.retrained_models import show_retrained_models
from micnn.ui.retraining import show_retraining

st.title("Your model")
st.caption("Teach the model your own labels, see whether that helped, and choose which model the dashboard uses.")
model, report = st.columns(2, border=True)
with model:
    show_model_in_use()
with report:
    show_report_in_use()

st.subheader("Retrain", anchor=False)
show_retraining()
show_retrained_models()
