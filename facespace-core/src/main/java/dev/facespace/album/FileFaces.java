package dev.facespace.album;

import dev.facespace.FacespaceException;
import dev.facespace.detect.Face;
import dev.facespace.image.Image;
import dev.facespace.internal.codec.VideoDecoder;
import dev.facespace.internal.photo.PerceptualHash;
import dev.facespace.internal.store.Photos.FoundFaces;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Specimen;
import dev.facespace.track.Keyframe;
import dev.facespace.track.Pace;
import dev.facespace.track.Tracker;
import dev.facespace.track.Tracking;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The faces of a photo, or the visits in a video, each as the face that shows it best.
 *
 * @param fault why a video could be read only in part
 */
record FileFaces(FoundFaces picture, Optional<FacespaceException> fault) {
  static FileFaces inPhoto(Image photo, Recipe recipe) {
    List<Specimen> faces = recipe.specimens(photo);
    Matrix signatures =
        recipe.likeness().signatures(faces.stream().map(Specimen::appearance).toList());
    List<Face> outlines = faces.stream().map(Specimen::face).toList();
    return new FileFaces(
        new FoundFaces(PerceptualHash.of(photo), photo.size(), outlines, signatures),
        Optional.empty());
  }

  /** Throws a {@link FacespaceException} if not one frame can be read. */
  static FileFaces inVideo(Path file, VideoDecoder decoder, Recipe recipe, int minFace) {
    Tracking settings =
        minFace == 0
            ? Tracking.DEFAULT
            : Tracking.DEFAULT.withFinder(recipe.detector().withMinFace(minFace));
    List<Keyframe> visits = new ArrayList<>();
    Tracker tracker = Tracker.withoutNames(recipe, settings, visits::add);
    try (VideoDecoder.Clip clip = decoder.open(file)) {
      if (!clip.next()) {
        throw new FacespaceException(file + " has no frame. Try another copy.");
      }
      Image first = clip.image();
      Optional<FacespaceException> fault = Optional.empty();
      try {
        Pace pace = Pace.ofTracking();
        do {
          if (pace.picks(clip.seconds())) {
            tracker.see(clip.seconds(), clip.image());
          }
        } while (clip.next());
      } catch (FacespaceException e) {
        fault = Optional.of(e);
      }
      tracker.finish(0);
      // A face that was never clear is mostly the back of a head.
      visits.removeIf(visit -> !visit.face().isSure());
      visits.sort(Comparator.comparingDouble(Keyframe::seconds));
      return new FileFaces(
          new FoundFaces(
              PerceptualHash.of(first),
              first.size(),
              visits.stream().map(Keyframe::face).toList(),
              Matrix.of(visits.stream().map(one -> one.signature().row(0)).toArray(float[][]::new)),
              Optional.of(visits.stream().map(Keyframe::seconds).toList())),
          fault);
    }
  }
}
