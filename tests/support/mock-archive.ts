import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { pixelFile, spocFile } from "./fits.ts";

const observation = (obsid, target_name, provenance_name, sequence_number, files) => ({
  obsid,
  target_name,
  provenance_name,
  sequence_number,
  dataproduct_type: "timeseries",
  files,
});

const OBSERVATIONS = [
  observation(1, "123", "SPOC", 1, ["tess-s0001-123-s_lc.fits", "tess-s0001-123-s_tp.fits", "tess-s0001-123_dvr.pdf"]),
  observation(2, "123", "SPOC", 1, ["tess-s0001-123-a_fast-lc.fits"]),
  observation(3, "123", "QLP", 1, ["hlsp_qlp-s0001-123_llc.fits"]),
  observation(4, "123", "QLP", 2, ["hlsp_qlp-s0002-123_llc.fits"]),
  observation(5, "456", "SPOC", 1, ["tess-s0001-456-s_lc.fits", "../../../escaped_lc.fits"]),
  observation(6, "kplr000000789", "Kepler", null, [
    "kplr789-Q1_llc.fits",
    "kplr789-Q2_llc.fits",
    "kplr789-Q2_slc.fits",
  ]),
];

function mastRows({ service, params }) {
  if (service === "Mast.Caom.Filtered") {
    return OBSERVATIONS.filter((row) =>
      params.filters.every(({ paramName, values }) => values.includes(row[paramName])),
    );
  }
  if (service === "Mast.Catalogs.Tic.Cone") {
    return [
      { ID: "123", ra: params.ra, dec: params.dec, Tmag: 10 },
      { ID: "124", disposition: "ARTIFACT" },
    ];
  }
  return OBSERVATIONS.filter(({ obsid }) => params.obsid.split(",").includes(String(obsid))).flatMap(
    ({ obsid, files }) =>
      files.map((name) => ({
        obsID: obsid,
        parent_obsid: obsid,
        productFilename: name,
        dataURI: `mast:TESS/product/${name}`,
        description: name.startsWith("kplr") ? `Lightcurve - ${/Q\d/.exec(name)}` : "Light curves",
      })),
  );
}

function tapReply(query) {
  if (query.includes("gaiadr3")) return "source_id,ra,dec\n4666498154837086208,63.4,-69.2\n";
  if (query === "select * from toi") return "toi,tid,pl_orbper\n7.01,123,3.5\n";
  if (query.includes("toipfx = 7")) return "tid\n123\n";
  if (query.includes("'K00008.%'")) return "kepid\n789\n";
  return query.includes("'WASP-9 B'") ? 'tic_id\n"TIC 123"\n' : `${query.split(" ")[1]}\n`;
}

/**
 * A local server that answers as MAST, the Exoplanet Archive and Gaia document it, two rows to a page.
 * `intercept(asked, response)` may answer in its place, by returning something truthy.
 */
export async function startMockArchive() {
  const archive = { asked: [], intercept: undefined };
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, "http://mock");
    const asked = Object.fromEntries([...url.searchParams, ...new URLSearchParams(await text(request))]);
    archive.asked.push(asked);
    if (archive.intercept?.(asked, response)) return;
    if (url.pathname === "/api/v0.1/Download/file") {
      const star = { rows: 2000, start: asked.uri.includes("s0002") ? 1430 : 1400 };
      return response.end(asked.uri.endsWith("tp.fits") ? pixelFile() : spocFile(star));
    }
    if (/^\/(?:TAP|tap-server\/tap)\/sync$/.test(url.pathname))
      return response.end(tapReply(asked.query ?? asked.QUERY));
    if (url.pathname !== "/api/v0/invoke") return response.writeHead(404).end();
    const call = JSON.parse(asked.request);
    const rows = mastRows(call);
    const paging = { page: call.page, pagesFiltered: Math.ceil(rows.length / 2) };
    response.end(
      JSON.stringify({ status: "COMPLETE", msg: "", data: rows.slice(2 * call.page - 2, 2 * call.page), paging }),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const noProxies = ["http_proxy", "https_proxy", "no_proxy"].flatMap((name) => [
    [name, ""],
    [name.toUpperCase(), ""],
  ]);
  const env = {
    ...Object.fromEntries(noProxies),
    EXOVET_MAST_URL: url,
    EXOVET_EXOPLANET_ARCHIVE_URL: url,
    EXOVET_GAIA_URL: url,
  };
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return Object.assign(archive, { env, port: server.address().port, close });
}
