package dev.tideline.planner.api;

import dev.tideline.planner.runs.RunControl;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;

@Path("/api/destinations")
public class DestinationsResource {
    private final RunControl control;

    DestinationsResource(RunControl control) {
        this.control = control;
    }

    @POST
    @Path("/{destination}/{action:pause|resume}")
    public void setPaused(@PathParam("destination") String destination, @PathParam("action") String action) {
        control.setPaused(destination, action.equals("pause"));
    }
}
