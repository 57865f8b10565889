// The Help page: the library's instructions and history, and what is particular to the site.

import "./pages.css";

import { KEYS } from "../play/keys.ts";
import { useJob } from "../ui/job.ts";
import { useMenus } from "../ui/menus.tsx";
import { Messages } from "../ui/messages.tsx";

const LEGEND = [
  ["A given", "Heavy and black"],
  ["Your number", "Lighter, in blue"],
  ["Centre notes", "Small and blue, in the middle: what the cell may hold"],
  ["Corner notes", "Small and black, along the edges: where in a box a number may go"],
  ["Colours", "Yours to use as you like. Each has a notch in its own place on the lower edge"],
  ["Right or wrong", "A tick in the corner, or a stroke through the number"],
  ["In the way of a move", "A ring around the number"],
  ["Where a hint looks", "Hatching. A dashed frame marks each cell of its pattern"],
  ["What a step finds", "A number in a ring goes in. A note with a stroke goes out"],
  ["A chain", "A solid arrow points to what is then true, a dashed one to what is then false"],
] as const;

export function HelpPage() {
  const job = useJob();
  const menus = useMenus(job);
  return (
    <article class="page prose">
      <h1>Help</h1>
      <Messages job={job} />
      {menus && (
        <>
          <Text text={menus.instructions} Heading="h2" />
          <h2>Notes, colours and several cells</h2>
          <p>
            The four buttons beside the pad choose what it enters. Drag across cells to fill them
            all at once, or press Select and tap them one by one. A note or a colour comes out again
            if you enter it where it already is. Erase takes out what the pad enters, and then the
            rest.
          </p>
          <h2>Variants</h2>
          <Table rows={menus.variants.map(({ title, detail }) => [title, detail])} />
          <h2>Reading the board</h2>
          <Table rows={LEGEND} />
          <h2>Keys</h2>
          <Table rows={KEYS} />
          <h2>Your games stay with you</h2>
          <p>
            There is no account, and nothing is sent anywhere. Games are kept in this browser, and{" "}
            <a href="#/games">Games</a> exports them for another, or for the terminal game. After
            one visit, the site works offline. Today’s puzzle changes at midnight UTC.
          </p>
          <h2 class="part">A short history</h2>
          <Text text={menus.history} Heading="h3" />
        </>
      )}
    </article>
  );
}

/** Each line of `text` is a paragraph, or a heading if it opens with `# `. */
function Text({ text, Heading }: { text: string; Heading: "h2" | "h3" }) {
  return text
    .split("\n")
    .filter(Boolean)
    .map((line) =>
      line.startsWith("# ") ? (
        <Heading key={line}>{line.slice(2)}</Heading>
      ) : (
        <p key={line}>{line}</p>
      ),
    );
}

function Table({ rows }: { rows: readonly (readonly [string, string])[] }) {
  return (
    <table>
      <tbody>
        {rows.map(([name, text]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>{text}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
