"""A Keras script as users write it, for the ready step pattern to read."""

import keras
import numpy

images = numpy.random.rand(2048, 28, 28, 1).astype("float32")
labels = numpy.random.randint(10, size=len(images))
model = keras.Sequential(
    [keras.layers.Conv2D(16, 3, activation="relu"), keras.layers.Flatten(), keras.layers.Dense(10)]
)
model.compile("adam", keras.losses.SparseCategoricalCrossentropy(from_logits=True))
model.fit(images, labels, batch_size=32, epochs=5)
