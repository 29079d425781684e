"""Fit the two kinds of model that the name finder uses."""

import numpy as np
from scipy import optimize, sparse

from paperhouse.transforms.extract.linear import softmax
from paperhouse.transforms.extract.names.model import Network


def fit_softmax(features, targets, penalty, iterations):
    """Like `training.fitting.fit`, but quick on the corpus's rows and with no bias of its own."""
    features = sparse.csr_array(features, dtype=np.float32)
    shape = (features.shape[1], targets.shape[1])
    weight = targets.sum(axis=1, keepdims=True)
    # Dividing by each feature's curvature lets rare and common features converge together.
    scale = (0.05 * (features.power(2).T @ weight) + penalty) ** -0.5

    def loss_and_gradient(flat):
        weights = flat.reshape(shape) * scale
        chances = softmax(features @ weights.astype(np.float32))
        loss = -(targets * np.log(chances + 1e-12)).sum() + 0.5 * (penalty * weights**2).sum()
        slope = features.T @ (chances * weight - targets).astype(np.float32) + penalty * weights
        return loss, (slope * scale).ravel()

    options = {"maxiter": iterations, "maxcor": 5}
    start = np.zeros(shape).ravel()
    best = optimize.minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", options=options)
    return (best.x.reshape(shape) * scale).astype(np.float32)


def fit_network(inputs, targets, members, units=64, epochs=10, dropout=0.2, decay=0.1):
    """Train each member by AdamW with dropout of inputs, which scikit-learn's network lacks."""
    inputs, targets = inputs.astype(np.float32), targets.astype(np.float32)
    fitted = [
        _fit_member(inputs, targets, np.random.default_rng(seed), units, epochs, dropout, decay)
        for seed in range(members)
    ]
    return Network(*(np.stack(layer) for layer in zip(*fitted, strict=True)))


def _fit_member(inputs, targets, random, units, epochs, dropout, decay):
    width, classes = inputs.shape[1], targets.shape[1]
    layers = [
        random.normal(0, width**-0.5, (width, units)).astype(np.float32),
        np.zeros(units, np.float32),
        random.normal(0, units**-0.5, (units, classes)).astype(np.float32),
        np.zeros(classes, np.float32),
    ]
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    batches = [
        batch
        for _ in range(epochs)
        for batch in np.array_split(random.permutation(len(inputs)), max(len(inputs) // 256, 1))
    ]
    for step, batch in enumerate(batches):
        kept = random.random((len(batch), width), np.float32) >= dropout
        slopes = _slopes(layers, inputs[batch] * kept / (1 - dropout), targets[batch])
        rate = 0.005 * (1 - step / len(batches))
        for layer, mean, square, slope in zip(layers, means, squares, slopes, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            layer -= rate * (mean / (np.sqrt(square) + 1e-6) + decay * layer)
    return layers


def _slopes(layers, inputs, targets):
    hidden, hidden_bias, output, output_bias = layers
    active = np.maximum(inputs @ hidden + hidden_bias, 0)
    error = softmax(active @ output + output_bias) * targets.sum(axis=1, keepdims=True) - targets
    inner_error = (error @ output.T) * (active > 0)
    return inputs.T @ inner_error, inner_error.sum(axis=0), active.T @ error, error.sum(axis=0)
