import { ExovetError } from "../../base/errors.ts";
import { parseOptions } from "../../base/options.ts";
import { loadCatalogModel } from "../../catalog/model/model.ts";
import { columnMappingSchema } from "../../catalog/options.ts";
import { rankCandidates } from "../../catalog/rank.ts";
import { CandidateTable } from "../../catalog/tables/candidate-table.ts";
import type { ColumnMapping } from "../../catalog/tables/mapped-table.ts";
import { parseCandidateTable } from "../../catalog/tables/read.ts";
import { tableOfRecords } from "../../catalog/tables/records.ts";
import { rankUploadSchema, uploadedRowsSchema } from "../../catalog/upload-options.ts";
import type { TaskContext } from "../task.ts";
import { type OpenedUpload, openUpload, optionsInFields, type Upload } from "../upload.ts";

const LONG_TABLE_ROWS = 3000;
/** The answer takes about a kilobyte a row. */
const MOST_ROWS = 100_000;

/** Returns the ranking as JSON text. */
export default async function rankUpload(upload: Upload, context: TaskContext): Promise<string> {
  const opened = await openUpload(upload, context.body);
  const { rows, ...fields } = opened.fields;
  const { model, openFirst, columns } = optionsInFields(rankUploadSchema, fields);
  const table = await tableIn(opened, parseOptions(columnMappingSchema, columns?.split(",") ?? []));
  if (table.rowCount > MOST_ROWS) {
    throw new ExovetError("limit", `The table is past this route's limit of ${MOST_ROWS} rows. Use \`catalog rank\`.`);
  }
  if (table.rowCount > LONG_TABLE_ROWS) context.expectLongWork();
  return JSON.stringify(rankCandidates(table, { openFirst, threads: 1 }, model && loadCatalogModel(model)));
}

async function tableIn({ files, fields, isJson }: OpenedUpload, columns: ColumnMapping): Promise<CandidateTable> {
  if (isJson)
    return new CandidateTable(tableOfRecords(parseOptions(uploadedRowsSchema, fields).rows, "The upload"), columns);
  const [file, another] = files.get("file") ?? [];
  if (!file || another || files.size > 1) throw new ExovetError("usage", "Send the table as one file part named file.");
  return parseCandidateTable(file, columns);
}
