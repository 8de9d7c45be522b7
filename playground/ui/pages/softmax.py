from playground.ui.training_page import training_page

training_page(softmax=True)
