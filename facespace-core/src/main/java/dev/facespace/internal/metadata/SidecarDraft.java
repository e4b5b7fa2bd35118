package dev.facespace.internal.metadata;

import com.adobe.internal.xmp.XMPException;
import dev.facespace.FacespaceException;
import dev.facespace.image.Box;
import dev.facespace.image.Size;
import dev.facespace.internal.Hint;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;

/** Drafts a sidecar with the names of a photo's faces. */
public final class SidecarDraft {
  /**
   * A face of the photo.
   *
   * @param box in the upright picture's pixels
   * @param name the name to write, if any
   * @param denied the names that the user has said are not its own
   * @param tagged the names that its tags gave when they were last read
   * @param outdated tells whether another name that the sidecar gives it may be replaced
   */
  public record Entry(
      Box box,
      Optional<String> name,
      Set<String> denied,
      Set<String> tagged,
      Predicate<String> outdated) {}

  private SidecarDraft() {}

  /**
   * The contents that the sidecar {@code file} should have, unless it needs no change. Programs
   * read one sidecar in place of all other metadata, so a new one starts as a copy of the one that
   * the photo has, or else with the photo's own regions and keywords.
   *
   * @throws FacespaceException if a sidecar is damaged or too large, or has a name that is not
   *     outdated
   */
  public static Optional<byte[]> of(Path file, Path photo, Size size, List<Entry> faces) {
    boolean exists = Files.exists(file, LinkOption.NOFOLLOW_LINKS);
    Optional<Path> source =
        exists ? Optional.of(file) : Sidecars.of(photo, Files::exists).stream().findFirst();
    EmbeddedMetadata embedded = EmbeddedMetadata.in(photo);
    try {
      XmpPacket packet =
          source.isPresent() ? Sidecars.read(source.get()) : embedded.packet().people();
      byte[] before = packet.toBytes();
      RegionMatcher placing =
          new RegionMatcher(embedded.orientation(), size, faces.stream().map(Entry::box).toList());
      if (placing.predateACrop(
          packet, packet.regions(fault -> {}), faces.stream().map(Entry::tagged).toList())) {
        dropRegions(packet, faces, file, exists);
      }
      edit(packet, placing, embedded.orientation().upright(size), faces, source.orElse(photo));
      byte[] after = packet.toBytes();
      boolean wanted =
          !Arrays.equals(before, after)
              || (!exists && faces.stream().anyMatch(face -> face.name().isPresent()));
      return wanted ? Optional.of(after) : Optional.empty();
    } catch (XMPException e) {
      throw Sidecars.unusable(source.orElse(photo), "its regions or keywords are malformed");
    }
  }

  /** Takes out regions that no longer fit the photo, unless a sidecar would lose a name by it. */
  private static void dropRegions(XmpPacket packet, List<Entry> faces, Path file, boolean exists)
      throws XMPException {
    List<Region> regions = packet.regions(fault -> {});
    for (int i = regions.size() - 1; i >= 0; i--) {
      String name = regions.get(i).name();
      if (exists && faces.stream().noneMatch(face -> face.name().equals(Optional.of(name)))) {
        throw Sidecars.unusable(
            file, "it marks " + name + " in a picture of another shape or size");
      }
      packet.remove(regions.get(i));
    }
    packet.forgetDrawnOn();
  }

  private static void edit(
      XmpPacket packet, RegionMatcher placing, Size stored, List<Entry> faces, Path source)
      throws XMPException {
    List<RegionMatcher.PlacedRegion> regions = placing.place(packet.regions(fault -> {}));
    Set<Integer> marked = new HashSet<>();
    Set<String> dropped = new HashSet<>();
    // From the end, so that a removal shifts no region that is still to come.
    for (int i = regions.size() - 1; i >= 0; i--) {
      Region region = regions.get(i).region();
      OptionalInt index = regions.get(i).face();
      if (index.isEmpty()) {
        continue;
      }
      Entry face = faces.get(index.getAsInt());
      if (region.scheme() == Region.Scheme.MWG) {
        marked.add(index.getAsInt());
      }
      if (face.name()
          .map(name -> !name.equals(region.name()))
          .orElse(face.denied().contains(region.name()))) {
        if (!face.outdated().test(region.name())) {
          throw new FacespaceException(
              "%s calls a face %s, which the album has not read yet, so it is left as it is. Update the album first."
                  .formatted(source, region.name()),
              Hint.UPDATE_ALBUM);
        }
        dropped.add(region.name());
        if (face.name().isPresent()) {
          packet.rename(region, face.name().get());
        } else {
          packet.remove(region);
        }
      }
    }
    for (int i = 0; i < faces.size(); i++) {
      Entry face = faces.get(i);
      if (face.name().isPresent()) {
        if (!marked.contains(i)) {
          packet.add(face.name().get(), placing.area(face.box()), stored);
        }
        packet.addKeyword(face.name().get());
      }
    }
    packet.regions(fault -> {}).forEach(region -> dropped.remove(region.name()));
    for (String name : dropped) {
      packet.removeKeyword(name);
    }
  }
}
