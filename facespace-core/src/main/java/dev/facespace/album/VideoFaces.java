package dev.facespace.album;

import dev.facespace.FacespaceException;
import dev.facespace.detect.Face;
import dev.facespace.image.Image;
import dev.facespace.internal.codec.VideoDecoder;
import dev.facespace.internal.photo.PerceptualHash;
import dev.facespace.internal.store.Photos.Picture;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Likeness;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Specimen;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The visits in a video, each as the face that shows it best. An album needs no route and may know
 * nobody yet, so this only links the faces of two frames a second by place and likeness.
 */
final class VideoFaces {
  private static final double INTERVAL = 0.5;

  /** A visit is over when its face has been missed for so many seconds. */
  private static final double GAP = 2;

  /** A face continues a visit if so few strangers would look as much like it. */
  private static final double ELSEWHERE = 0.002;

  /** The same for a face within its own width of where the visit's was last seen. */
  private static final double IN_PLACE = 0.03;

  /**
   * What a video showed.
   *
   * @param fault why it could be read only in part
   */
  record Found(Picture picture, Optional<FacespaceException> fault) {}

  private record Look(double seconds, Face face, Matrix signature) {}

  private static final class Visit {
    Look best;
    Look last;

    Visit(Look first) {
      best = first;
      last = first;
    }
  }

  private record Link(Visit visit, Look look, double chance) {}

  private final Recipe recipe;
  private final Likeness likeness;
  private final List<Visit> all = new ArrayList<>();
  private final List<Visit> open = new ArrayList<>();

  private VideoFaces(Recipe recipe) {
    this.recipe = recipe;
    this.likeness = recipe.likeness();
  }

  /** Throws a {@link FacespaceException} if not one frame can be read. */
  static Found in(Path file, VideoDecoder decoder, Recipe recipe) {
    try (VideoDecoder.Clip clip = decoder.open(file)) {
      if (!clip.next()) {
        throw new FacespaceException(file + " has no frame. Try another copy.");
      }
      Image first = clip.image();
      VideoFaces visits = new VideoFaces(recipe);
      visits.see(clip.seconds(), first);
      Optional<FacespaceException> fault = Optional.empty();
      try {
        for (double due = clip.seconds() + INTERVAL; clip.next(); ) {
          if (clip.seconds() >= due) {
            visits.see(clip.seconds(), clip.image());
            due = clip.seconds() + INTERVAL;
          }
        }
      } catch (FacespaceException e) {
        fault = Optional.of(e);
      }
      return new Found(visits.picture(first), fault);
    }
  }

  private void see(double seconds, Image frame) {
    open.removeIf(visit -> seconds - visit.last.seconds() > GAP + INTERVAL);
    List<Look> looks = new ArrayList<>();
    for (Specimen one : recipe.specimens(frame)) {
      looks.add(new Look(seconds, one.face(), likeness.signatures(List.of(one.appearance()))));
    }
    List<Link> links =
        open.stream()
            .flatMap(
                visit -> looks.stream().map(look -> new Link(visit, look, chance(visit, look))))
            .filter(link -> link.chance() <= (isInPlace(link) ? IN_PLACE : ELSEWHERE))
            .sorted(Comparator.comparingDouble(Link::chance))
            .toList();
    for (Link link : links) {
      Visit visit = link.visit();
      if (visit.last.seconds() < seconds && looks.remove(link.look())) {
        visit.last = link.look();
        if (BestFaces.clarity(link.look().face()) > BestFaces.clarity(visit.best.face())) {
          visit.best = link.look();
        }
      }
    }
    for (Look look : looks) {
      if (look.face().isSure()) {
        Visit visit = new Visit(look);
        all.add(visit);
        open.add(visit);
      }
    }
  }

  private static boolean isInPlace(Link link) {
    Face last = link.visit().last.face();
    return last.box().center().distanceTo(link.look().face().box().center()) <= last.side();
  }

  private double chance(Visit visit, Look look) {
    Matrix similarities =
        likeness.similarities(
            look.signature(),
            Matrix.stack(List.of(visit.best.signature(), visit.last.signature())));
    return likeness.strangerChance(Math.max(similarities.get(0, 0), similarities.get(0, 1)), 1);
  }

  private Picture picture(Image first) {
    List<Look> best = all.stream().map(visit -> visit.best).toList();
    return new Picture(
        PerceptualHash.of(first),
        first.size(),
        best.stream().map(Look::face).toList(),
        best.isEmpty()
            ? likeness.signatures(List.of())
            : Matrix.stack(best.stream().map(Look::signature).toList()),
        Optional.of(best.stream().map(Look::seconds).toList()));
  }
}
