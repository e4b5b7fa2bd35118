package dev.facespace.internal.cli;

import dev.facespace.album.Export;
import dev.facespace.album.Suggestion;
import dev.facespace.gallery.Sighting;
import dev.facespace.internal.Require;
import dev.facespace.internal.output.Json;
import dev.facespace.internal.output.Words;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "suggest",
    description =
        "Ask about the groups and faces that were nearly joined or named, the best first.",
    footer = {"%nExample:", "  facespace album suggest Pictures/ --sheets sheets/"})
final class SuggestCommand extends AlbumCommand.OnAlbum {
  private static final int MOST_ROWS = 200;

  @Option(names = "--top", paramLabel = "N", description = "How many to list. Default: 20.")
  private int top = 20;

  @Option(names = "--sheets", paramLabel = "FOLDER", description = "Write a picture of them here.")
  private @Nullable Path sheets;

  @Override
  void runOnAlbum() {
    Require.atLeast("top", top, 1);
    List<Suggestion> questions =
        album.suggestions().stream()
            .filter(one -> !view.within(one.faces()).isEmpty())
            .limit(top)
            .toList();
    if (sheets != null) {
      Export.sheet(questions.stream().limit(MOST_ROWS).toList(), sheets, album.folders());
    }
    Output.Lines lines = output.open("face other group otherGroup name faces file strangerChance");
    for (Suggestion question : questions) {
      Sighting face = question.faces().get(0);
      Sighting other = question.others().get(0);
      Json line =
          Json.object()
              .put("face", face.id())
              .put("other", other.id())
              .put("group", face.group())
              .put("otherGroup", other.group())
              .put("name", question.name())
              .put("faces", question.faces().size())
              .put("file", view.file(face))
              .put("strangerChance", question.strangerChance());
      String size = Words.faces(question.faces().size());
      String subject =
          face.group().isEmpty()
              ? "this"
              : "group %s (%s)".formatted(face.group().getAsInt(), size);
      String object = question.name().orElse("the same person as group " + other.group().orElse(0));
      lines.add(
          line,
          "%s %s  Is %s %s?  %s"
              .formatted(face.id(), other.id(), subject, object, view.place(face)));
    }
    console.note(
        questions.isEmpty()
            ? "There is nothing to ask."
            : "Answer with 'album answer ALBUM', a line's two numbers, and yes or no.");
  }

  @Command(
      name = "answer",
      description = "Answer a question of 'suggest'. A no is remembered.",
      footer = {"%nExample:", "  facespace album answer Pictures/ 412 17 yes"})
  static final class Answer extends AlbumCommand.OnAlbum {
    enum Reply {
      YES,
      NO
    }

    @Parameters(index = "1", paramLabel = "FACE", description = "The question's first number.")
    private long face;

    @Parameters(index = "2", paramLabel = "OTHER", description = "Its second number.")
    private long other;

    @Parameters(index = "3", paramLabel = "REPLY", description = "yes or no.")
    private Reply reply = Reply.NO;

    @Override
    void runOnAlbum() {
      album.answer(face, other, reply == Reply.YES);
      Sighting now = album.face(face);
      done(
          now,
          reply == Reply.YES
              ? "Joined " + AlbumView.title(album.group(now.group().orElseThrow()))
              : "They stay apart.");
    }
  }
}
