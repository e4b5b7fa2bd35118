package dev.facespace.feature;

import dev.facespace.feature.Surface.Direction;
import dev.facespace.image.Image;
import dev.facespace.internal.Require;
import java.util.ArrayList;
import java.util.List;

/**
 * Shape contexts (Belongie, Malik and Puzicha, 2002), summed over points on the picture's edges.
 * Each point counts the others by distance, by bearing and by the way that their edges face.
 * Distances are in units of their mean and angles are taken from the point's own edge, so on {@link
 * Grid#WHOLE} it withstands shifts, turns and changes of scale. 256 values a cell. Immutable and
 * thread-safe.
 */
public final class ShapeContext implements FeatureExtractor {
  /** The rings' outer radii, in mean distances; a last ring holds the rest. */
  private static final double[] RINGS = {0.32, 0.6, 1.1};

  private static final int DIRECTIONS = 8;
  private static final double HALF_SECTOR_SLOPE = Math.tan(Math.PI / DIRECTIONS);

  /** A pixel on an edge, and the unit vector toward its brighter side. */
  private record EdgePoint(int x, int y, double normalX, double normalY) {
    double distanceTo(EdgePoint other) {
      double dx = other.x - x;
      double dy = other.y - y;
      return Math.sqrt(dx * dx + dy * dy);
    }

    /** The nearest of the eight directions to a vector, counted from this point's normal. */
    int directionOf(double dx, double dy) {
      double along = dx * normalX + dy * normalY;
      double aside = dy * normalX - dx * normalY;
      int fromAxis =
          Math.abs(aside) <= HALF_SECTOR_SLOPE * Math.abs(along)
              ? 0
              : Math.abs(along) <= HALF_SECTOR_SLOPE * Math.abs(aside) ? 2 : 1;
      int turn = along >= 0 ? fromAxis : DIRECTIONS / 2 - fromAxis;
      return aside >= 0 ? turn : reflected(turn);
    }
  }

  private final int points;
  private final Grid grid;

  private ShapeContext(int points, Grid grid) {
    Require.within("points", points, 2, 2000);
    this.points = points;
    this.grid = grid;
  }

  /** From this many edge points. The time grows with their square. */
  public static ShapeContext of(int points, Grid grid) {
    return new ShapeContext(points, grid);
  }

  @Override
  public float[] extract(Image picture) {
    List<EdgePoint> edge = edgePoints(Surface.of(picture).centered().blurred(1));
    double unit = meanDistance(edge);
    int bins = (RINGS.length + 1) * DIRECTIONS * DIRECTIONS;
    Cells cells = new Cells(grid, picture.width(), picture.height(), bins);
    for (EdgePoint from : edge) {
      for (EdgePoint to : edge) {
        double distance = from.distanceTo(to);
        if (distance > 0) {
          int bearing = from.directionOf(to.x - from.x, to.y - from.y);
          int facing = from.directionOf(to.normalX, to.normalY);
          cells.count(from.x, from.y, bin(ring(distance / unit), bearing, facing));
        }
      }
    }
    return cells.features(
        0, bin -> bin(bin / DIRECTIONS / DIRECTIONS, reflected(bin / DIRECTIONS), reflected(bin)));
  }

  /** Points spread evenly through the gradient's energy, so that strong edges get the most. */
  private List<EdgePoint> edgePoints(Surface grey) {
    float[] dx =
        grey.shifted(Direction.ACROSS, 1).plus(-1, grey.shifted(Direction.ACROSS, -1)).values();
    float[] dy =
        grey.shifted(Direction.DOWN, 1).plus(-1, grey.shifted(Direction.DOWN, -1)).values();
    double[] energies = new double[dx.length];
    double total = 0;
    for (int i = 0; i < energies.length; i++) {
      energies[i] = (double) dx[i] * dx[i] + (double) dy[i] * dy[i];
      total += energies[i];
    }
    List<EdgePoint> edge = new ArrayList<>();
    double passed = 0;
    for (int i = 0; i < energies.length; i++) {
      passed += energies[i];
      while (passed > (edge.size() + 0.5) * total / points) {
        double length = Math.sqrt(energies[i]);
        edge.add(new EdgePoint(i % grey.width(), i / grey.width(), dx[i] / length, dy[i] / length));
      }
    }
    return edge;
  }

  private double meanDistance(List<EdgePoint> edge) {
    double sum = 0;
    for (EdgePoint from : edge) {
      for (EdgePoint to : edge) {
        sum += from.distanceTo(to);
      }
    }
    return sum / points / points;
  }

  private static int ring(double distance) {
    int ring = 0;
    for (double radius : RINGS) {
      ring += distance > radius ? 1 : 0;
    }
    return ring;
  }

  private static int bin(int ring, int bearing, int facing) {
    return (ring * DIRECTIONS + bearing) * DIRECTIONS + facing;
  }

  private static int reflected(int direction) {
    return Math.floorMod(-direction, DIRECTIONS);
  }

  @Override
  public String describe() {
    return "shape context(" + points + " points, " + grid + ")";
  }
}
