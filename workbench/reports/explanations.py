"""What each score means, in a sentence for a beginner."""

EXPLANATIONS = {
    "accuracy": "The share of tested rows that got the right class, and the range in which the true share likely lies.",
    "baseline": "What guessing the commonest training class gets on the same rows. A useful model must beat it.",
    "kappa": "How much better than chance the predictions agree with the truth: 0 is chance and 1 is perfect.",
    "error_rate": "The share of tested rows that got a wrong class.",
    "mae": "Mean absolute error: how far the predicted probabilities are from the truth, on average.",
    "rmse": "Root mean squared error: like the mean absolute error, but confident mistakes count for more.",
    "rae": "Relative absolute error: the mean absolute error as a share of the baseline's. Under 100% beats it.",
    "rrse": "Root relative squared error: the RMSE as a share of the baseline's. Under 100% beats it.",
    "counts": "How many of the tested rows really are of this class.",
    "precision": "Of the rows predicted as this class, the share that really are.",
    "recall": "Of the rows that really are this class, the share that were found.",
    "f1": "One figure that is high only when both precision and recall are.",
    "roc_auc": "The chance that a row of this class is rated likelier to be it than another row: 0.5 is guessing.",
}
