package dev.facespace.internal.metadata;

import dev.facespace.image.Affine;
import dev.facespace.image.Box;
import dev.facespace.image.Size;
import dev.facespace.internal.codec.Orientation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/** Lays regions on the faces that are known in an upright picture. */
final class RegionMatcher {
  /** Programs draw a face's box from the brows to the lips, or around the whole head. */
  private static final double SAME_FACE = 0.15;

  /** Resizing, and the margin of a raw file, change the ratio of the sides by less than this. */
  private static final double SAME_SHAPE = 0.02;

  /**
   * A region in the upright picture's pixels.
   *
   * @param face the index of the face that it marks, if any
   */
  record PlacedRegion(Region region, Box box, OptionalInt face) {}

  private record Pair(int region, int face, double overlap) {}

  private final Size size;
  private final List<Box> faces;
  private final Affine scaling;
  private final Affine turning;

  RegionMatcher(Orientation orientation, Size size, List<Box> faces) {
    this.size = size;
    this.faces = faces;
    this.scaling = Affine.scaling(size.width(), size.height());
    this.turning = orientation.storedToUpright(new Size(1, 1)).then(scaling);
  }

  /** The area that a region must have to mark a box. */
  Box area(Box box) {
    return turning.inverse().bounds(box.clippedTo(size));
  }

  /**
   * MWG's regions refer to the picture as it is stored. Some programs write them, and Microsoft's,
   * for the upright one, so a list is read that way if only then all of it lies on faces.
   */
  List<PlacedRegion> place(List<Region> regions) {
    List<PlacedRegion> placed = new ArrayList<>();
    for (Region.Scheme scheme : Region.Scheme.values()) {
      List<Region> list = regions.stream().filter(region -> region.scheme() == scheme).toList();
      List<PlacedRegion> stored = match(list, turning);
      List<PlacedRegion> upright = match(list, scaling);
      placed.addAll(!fits(stored) && fits(upright) ? upright : stored);
    }
    // Where both lists hold a name, the first says where it is.
    Map<String, PlacedRegion> first = new HashMap<>();
    placed.forEach(one -> first.putIfAbsent(one.region().name(), one));
    placed.replaceAll(
        one -> {
          PlacedRegion twin = first.getOrDefault(one.region().name(), one);
          return twin.region().scheme() == one.region().scheme()
              ? one
              : new PlacedRegion(one.region(), twin.box(), twin.face());
        });
    return placed;
  }

  /**
   * Whether a packet's regions were drawn before a crop. They then lie anywhere, perhaps on
   * somebody else. Another shape shows that; another size may be mere resizing, unless a name has
   * left the face that had it. Programs differ on which side is the width.
   *
   * @param earlier for the first faces, the names that their tags gave when they were last read
   */
  boolean predateACrop(XmpPacket packet, List<Region> regions, List<Set<String>> earlier) {
    Size drawnOn = packet.drawnOn().orElse(size);
    if (Math.abs(elongation(drawnOn) - elongation(size)) > SAME_SHAPE) {
      return true;
    }
    Set<String> strayed = new HashSet<>();
    earlier.forEach(strayed::addAll);
    strayed.retainAll(regions.stream().map(Region::name).toList());
    for (PlacedRegion one : place(regions)) {
      int face = one.face().orElse(earlier.size());
      if (face < earlier.size() && earlier.get(face).contains(one.region().name())) {
        strayed.remove(one.region().name());
      }
    }
    return drawnOn.area() != size.area() && !strayed.isEmpty();
  }

  private static double elongation(Size picture) {
    return Math.abs(Math.log((double) picture.width() / picture.height()));
  }

  private static boolean fits(List<PlacedRegion> regions) {
    return regions.stream().allMatch(region -> region.face().isPresent());
  }

  /** The pairs that overlap most come first, and a face gets one region. */
  private List<PlacedRegion> match(List<Region> regions, Affine toPixels) {
    List<PlacedRegion> placed = new ArrayList<>();
    List<Pair> pairs = new ArrayList<>();
    for (Region region : regions) {
      Box box = toPixels.bounds(region.area());
      for (int face = 0; face < faces.size(); face++) {
        Box other = faces.get(face);
        if (box.overlap(other) >= SAME_FACE
            && (box.contains(other.center()) || other.contains(box.center()))) {
          pairs.add(new Pair(placed.size(), face, box.overlap(other)));
        }
      }
      placed.add(new PlacedRegion(region, box, OptionalInt.empty()));
    }
    pairs.sort(Comparator.comparingDouble(pair -> -pair.overlap()));
    Set<Integer> taken = new HashSet<>();
    for (Pair pair : pairs) {
      PlacedRegion one = placed.get(pair.region());
      if (one.face().isEmpty() && taken.add(pair.face())) {
        placed.set(
            pair.region(), new PlacedRegion(one.region(), one.box(), OptionalInt.of(pair.face())));
      }
    }
    return placed;
  }
}
