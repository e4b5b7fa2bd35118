package dev.facespace.internal.matcher;

import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.linalg.Samples;
import dev.facespace.subspace.Subspace;
import java.util.List;
import java.util.Map;

/** Ranks the labels that it was fitted to by how well they fit a probe. Thread-safe. */
public interface Matcher {
  /** For each probe, up to {@code top} distinct labels, best first. */
  List<Ranking> rank(Samples probes, int top);

  /** The subspace of each label or view that has its own. */
  default Map<String, Subspace> subspaces() {
    return Map.of();
  }

  void write(BinaryWriter out);
}
