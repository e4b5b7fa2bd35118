package dev.facespace.internal.metadata;

import com.adobe.internal.xmp.XMPException;
import dev.facespace.FacespaceException;
import dev.facespace.image.Box;
import dev.facespace.image.Size;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** What a photo and its sidecars say: when it was taken, and whose faces it shows. */
public final class PhotoTags {
  /**
   * A face that has tags, those of sidecars first.
   *
   * @param face its index among the faces that were given; empty if none of them lies there
   * @param box in the upright picture's pixels
   */
  public record Marked(OptionalInt face, Box box, List<Tag> tags) {}

  private record Found(Path file, XmpPacket packet, List<Region> regions, boolean inSidecar) {}

  private final EmbeddedMetadata embedded;
  private final List<Found> found = new ArrayList<>();
  private final List<String> faults = new ArrayList<>();
  private Optional<LocalDateTime> taken = Optional.empty();

  public PhotoTags(Path photo, List<Path> sidecars) {
    embedded = EmbeddedMetadata.in(photo);
    for (Path sidecar : sidecars) {
      try {
        take(Sidecars.read(sidecar), sidecar, true);
      } catch (FacespaceException e) {
        faults.add(String.valueOf(e.getMessage()));
      }
    }
    taken = taken.or(embedded::taken);
    take(embedded.packet(), photo, false);
    if (embedded.isDamaged()) {
      fault(photo, "its XMP is damaged");
    }
  }

  private void take(XmpPacket packet, Path file, boolean inSidecar) {
    taken = taken.or(packet::taken);
    try {
      found.add(new Found(file, packet, packet.regions(cause -> fault(file, cause)), inSidecar));
    } catch (XMPException e) {
      fault(file, "its list of regions is malformed");
    }
  }

  private void fault(Path file, String cause) {
    faults.add(
        "%s has tags that are not used: %s. Tag it again in the program that wrote them."
            .formatted(file, cause));
  }

  /** By the clock of the place. A sidecar's date is a correction of the camera's. */
  public Optional<LocalDateTime> taken() {
    return taken;
  }

  /** Why something could not be used, in sentences that name the file. */
  public List<String> faults() {
    return faults;
  }

  public boolean namesAnybody() {
    return found.stream().anyMatch(one -> !one.regions().isEmpty());
  }

  /**
   * Lays the tags on the faces that are known in the upright picture, or else where they say. Those
   * from before a crop are left out, and add to the {@link #faults}.
   *
   * @param earlier for each face, the names that its tags gave when they were last read, if ever
   */
  public List<Marked> on(List<Box> faces, List<Set<String>> earlier, Size size) {
    List<Box> boxes = new ArrayList<>(faces);
    Map<Integer, Set<Tag>> tags = new LinkedHashMap<>();
    for (Found source : found) {
      RegionMatcher matcher = new RegionMatcher(embedded.orientation(), size, List.copyOf(boxes));
      if (!source.regions().isEmpty()
          && matcher.predateACrop(source.packet(), source.regions(), earlier)) {
        fault(
            source.file(),
            "they were made for a picture of another shape or size, as before a crop");
        continue;
      }
      Set<String> names = new HashSet<>();
      for (RegionMatcher.PlacedRegion placed : matcher.place(source.regions())) {
        String name = placed.region().name();
        if (names.add(name) || placed.face().isPresent()) {
          int face = placed.face().orElse(boxes.size());
          if (face == boxes.size()) {
            boxes.add(placed.box().clippedTo(size));
          }
          tags.computeIfAbsent(face, key -> new LinkedHashSet<>())
              .add(new Tag(name, source.inSidecar()));
        }
      }
    }
    List<Marked> marked = new ArrayList<>();
    tags.forEach(
        (face, own) -> {
          OptionalInt known = face < faces.size() ? OptionalInt.of(face) : OptionalInt.empty();
          marked.add(new Marked(known, boxes.get(face), List.copyOf(own)));
        });
    return marked;
  }
}
