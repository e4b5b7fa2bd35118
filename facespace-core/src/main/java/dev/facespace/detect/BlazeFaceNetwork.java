package dev.facespace.detect;

import dev.facespace.image.Affine;
import dev.facespace.image.Image;
import dev.facespace.image.Point;
import dev.facespace.internal.network.Bundled;
import java.util.ArrayList;
import java.util.List;

/** BlazeFace's two networks, and how their outputs are read. Thread-safe. */
@SuppressWarnings("ImmutableEnumChecker") // The lists are unmodifiable.
enum BlazeFaceNetwork {
  /** Finds faces of about 25 to 100 pixels, also when they fill the view. */
  SHORT(Bundled.BLAZEFACE_SHORT, 1, List.of(new Grid(8, 2), new Grid(16, 6))),

  /** Finds faces of about 14 to 50 pixels, and mistakes far fewer things for one. */
  FULL(Bundled.BLAZEFACE_FULL, 0, List.of(new Grid(4, 1)));

  /** An anchor's centre offset and size, then its eyes, nose, mouth and ears, each as x and y. */
  private static final int VALUES = 16;

  /** Square cells that tile the view, with some anchors in the middle of each. */
  private record Grid(int cell, int anchors) {}

  private final Bundled network;

  /** How much higher its logits run on other things than the full-range network's do. */
  private final double optimism;

  private final List<Grid> grids;

  BlazeFaceNetwork(Bundled network, double optimism, List<Grid> grids) {
    this.optimism = optimism;
    this.network = network;
    this.grids = grids;
  }

  /** The faces in a view whose logits are above {@code least}, strongest first. */
  List<Detection> sight(Image view, double least) {
    List<float[]> outputs = network.run(view);
    float[] logits = outputs.get(1);
    List<Detection> sightings = new ArrayList<>();
    int first = 0;
    for (Grid grid : grids) {
      int columns = view.width() / grid.cell;
      int count = columns * (view.height() / grid.cell) * grid.anchors;
      for (int i = 0; i < count; i++) {
        double logit = logits[first + i] - optimism;
        if (logit > least) {
          int column = i / grid.anchors % columns;
          int row = i / grid.anchors / columns;
          Affine place = Affine.translation((column + 0.5) * grid.cell, (row + 0.5) * grid.cell);
          sightings.add(read(outputs.get(0), (first + i) * VALUES, logit).moved(place));
        }
      }
      first += count;
    }
    sightings.removeIf(sighting -> sighting.side() < 1);
    return Overlaps.groups(sightings, Detection::box, Detection::logit).stream()
        .map(BlazeFaceNetwork::blend)
        .toList();
  }

  /** The eyes and the ears each give the roll; their sum is steadier than either. */
  private static Detection read(float[] values, int at, double logit) {
    double across = values[at + 6] - values[at + 4] + values[at + 14] - values[at + 12];
    double down = values[at + 7] - values[at + 5] + values[at + 15] - values[at + 13];
    double side = (values[at + 2] + values[at + 3]) / 2.0;
    return new Detection(
        new Point(values[at], values[at + 1]), side, Math.atan2(down, across), logit);
  }

  /** The mean of the anchors that saw one face, weighted by their odds, with the best logit. */
  private static Detection blend(List<Detection> group) {
    double best = group.get(0).logit();
    double total = 0;
    double x = 0;
    double y = 0;
    double side = 0;
    double roll = 0;
    for (Detection sighting : group) {
      double weight = Math.exp(sighting.logit() - best);
      total += weight;
      x += weight * sighting.center().x();
      y += weight * sighting.center().y();
      side += weight * sighting.side();
      roll += weight * sighting.roll();
    }
    return new Detection(new Point(x / total, y / total), side / total, roll / total, best);
  }
}
