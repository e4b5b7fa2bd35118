package dev.facespace.internal.matcher;

import dev.facespace.internal.bytes.BinaryReader;

/** A way to learn a {@link Space}. */
public interface SpaceTrainer {
  Space fit(TrainingData data);

  /** Reads what {@link Space#write} wrote. */
  Space read(BinaryReader in);

  /** The stage and its settings, in a few words for {@code info}. */
  String describe();
}
