package dev.tideline.planner.api;

import dev.tideline.core.api.TableView;
import dev.tideline.planner.catalog.Catalog;
import dev.tideline.runtime.http.Refusal;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.util.List;

@Path("/api/tables")
public class TablesResource {
    private final Catalog catalog;

    TablesResource(Catalog catalog) {
        this.catalog = catalog;
    }

    @GET
    public List<TableView> list() {
        return catalog.views();
    }

    /** Takes effect with the next run. */
    @POST
    @Path("/{table}/{action:pause|resume}")
    public void setPaused(@PathParam("table") String table, @PathParam("action") String action) {
        if (!catalog.setPaused(table, action.equals("pause"))) {
            throw Refusal.notFound("There is no table named " + table + ".");
        }
    }
}
