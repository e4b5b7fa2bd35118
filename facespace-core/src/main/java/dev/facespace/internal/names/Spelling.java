package dev.facespace.internal.names;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds a name in file names: in any case, with or without its accents, however its words are
 * joined, and with the last word first. Immutable.
 */
public record Spelling(String name, Pattern pattern, List<Spelling> spared) {
  private static final String BETWEEN_WORDS = "[^\\p{L}\\p{N}]*";

  /** Scripts that leave no space between words. */
  private static final String UNSPACED =
      "[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsHangul}\\p{IsThai}]";

  /** Anywhere but within a number or a word. A capital after a small letter starts a word. */
  private static final String EDGE =
      "(?:(?<![\\p{L}\\p{M}])(?<!\\p{N}(?=\\p{N}))|(?<=[\\p{L}\\p{M}])(?![\\p{L}\\p{M}])"
          + "|(?<=[\\p{Ll}\\p{M}])(?=\\p{Lu})|(?<=%1$s)|(?=%1$s))".formatted(UNSPACED);

  public static Spelling of(String name) {
    List<String> words =
        Pattern.compile("[\\p{L}\\p{N}]+")
            .matcher(decomposed(name).replaceAll("\\p{M}", ""))
            .results()
            .map(word -> word.group().replaceAll("\\P{M}", "$0\\\\p{M}*+"))
            .collect(Collectors.toCollection(ArrayList::new));
    String forward = words.isEmpty() ? Pattern.quote(name) : String.join(BETWEEN_WORDS, words);
    Collections.rotate(words, 1);
    String either = forward + (words.size() > 1 ? "|" + String.join(BETWEEN_WORDS, words) : "");
    return new Spelling(name, Pattern.compile(EDGE + "(?iu:" + either + ")" + EDGE), List.of());
  }

  /** Leaves the name alone where it is part of one of these, as Bill is of Bill Clinton. */
  public Spelling sparing(Collection<String> others) {
    return new Spelling(
        name, pattern, others.stream().filter(this::occursIn).map(Spelling::of).toList());
  }

  /** Whether a file name that spells it says something: "7" and "s1" do not. */
  public boolean isTelling() {
    return name.codePoints().filter(Character::isLetter).count() >= 2
        || name.codePoints().anyMatch(Character::isIdeographic);
  }

  public boolean occursIn(String text) {
    return !find(decomposed(text)).isEmpty();
  }

  /** The text with an ellipsis in each place of the name. */
  public String strike(String text) {
    StringBuilder struck = new StringBuilder(decomposed(text));
    List<MatchResult> found = find(struck.toString());
    for (int i = found.size() - 1; i >= 0; i--) {
      struck.replace(found.get(i).start(), found.get(i).end(), "…");
    }
    return found.isEmpty() ? text : Normalizer.normalize(struck, Normalizer.Form.NFC);
  }

  private List<MatchResult> find(String text) {
    return pattern
        .matcher(text)
        .results()
        .filter(own -> spared.stream().noneMatch(other -> other.covers(text, own)))
        .toList();
  }

  /** Whether this name takes up the other's place in a text, and the other's is not more exact. */
  private boolean covers(String text, MatchResult own) {
    return pattern
        .matcher(text)
        .results()
        .filter(found -> found.start() <= own.start() && found.end() >= own.end())
        .anyMatch(
            found ->
                found.group().length() > own.group().length()
                    || found.group().equals(decomposed(name)));
  }

  private static String decomposed(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFD);
  }
}
