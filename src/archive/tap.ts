import { ExovetError } from "../base/errors.ts";
import { parseTable, type Table } from "../formats/table.ts";
import { type Archive, type ArchiveRequest, errorInBody, PassingFailure, refusal, request } from "./http.ts";

const EXOPLANET_ARCHIVE: Archive = {
  name: "The NASA Exoplanet Archive",
  setting: "EXOVET_EXOPLANET_ARCHIVE_URL",
  url: "https://exoplanetarchive.ipac.caltech.edu",
};
const GAIA: Archive = { name: "The Gaia Archive", setting: "EXOVET_GAIA_URL", url: "https://gea.esac.esa.int" };

export interface TapReply {
  csv: Buffer;
  table: Table;
}

/** Text as an ADQL string, so that it stays data. */
export function literal(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

/** `column` is one that the reply must have. */
export function queryExoplanetArchive(query: string, column: string): Promise<TapReply> {
  return queryTap({ archive: EXOPLANET_ARCHIVE, path: "/TAP/sync", query: { query, format: "csv" } }, column);
}

export function queryGaia(query: string, column: string): Promise<TapReply> {
  const form = { REQUEST: "doQuery", LANG: "ADQL", FORMAT: "csv", QUERY: query };
  return queryTap({ archive: GAIA, path: "/tap-server/tap/sync", form }, column);
}

function queryTap(asked: ArchiveRequest, column: string): Promise<TapReply> {
  return request(asked, async (csv) => {
    const error = errorInBody(csv);
    if (error !== null) throw refusal(asked.archive, error);
    try {
      const table = await parseTable({ name: "its reply", bytes: csv });
      if (table.has(column) && table.shortRows.length === 0) return { csv, table };
    } catch (cause) {
      if (!(cause instanceof ExovetError) || cause.kind === "limit") throw cause;
    }
    throw new PassingFailure("its reply is not the whole table that was asked for");
  });
}
