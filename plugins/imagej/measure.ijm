// Thresholds the open image and measures its particles. The field `measure` sets these:
method = "Otsu";
limits = newArray(0);
objects = "bright";
slice = 0;
background = 0;
blur = 0;
fill_holes = false;
watershed = false;
exclude_edges = false;
min_area = 0;
max_area = 1e300;
min_circularity = 0;
pixel_size = 0;
unit = "";

function chooseSlice() {
    if (slice == 0 && nSlices > 1) {
        exit("the image is a stack of " + nSlices + "; choose one with `slice`");
    }
    if (slice > nSlices) {
        exit("`slice` is " + slice + ", but the image has only " + nSlices);
    }

    run("Select None");
    Overlay.remove();
    setSlice(maxOf(slice, 1));
    run("Duplicate...", "title=tenon-plane");
    if (bitDepth() == 24) {
        run("8-bit");
    }
}

function reduceNoise() {
    if (background > 0) {
        options = "rolling=" + d2s(background, 9);
        if (objects == "dark") {
            options += " light";
        }
        run("Subtract Background...", options);
    }
    if (blur > 0) {
        run("Gaussian Blur...", "sigma=" + d2s(blur, 9));
    }
}

// An automatic threshold goes by how the image looks, so its colours are made plain first.
function chooseThreshold() {
    run("Grays");
    resetMinAndMax();
    if (limits.length == 2) {
        setThreshold(limits[0], limits[1]);
    } else if (objects == "bright") {
        setAutoThreshold(method + " dark");
    } else {
        setAutoThreshold(method);
    }

    getThreshold(low, high);
    return newArray(low, high);
}

function makeMask() {
    setOption("BlackBackground", true);
    run("Convert to Mask");
    if (fill_holes) {
        run("Fill Holes");
    }
    if (watershed) {
        run("Watershed");
    }
}

// In whole pixels: ImageJ splits this at "-", which a small area in metres would hold.
function sizeOption() {
    pixelArea = pixelWidth * pixelHeight;
    rounding = 1e-6;

    fewest = -floor(rounding - min_area / pixelArea);
    most = floor(minOf(max_area / pixelArea, width * height) + rounding);
    return "size=" + d2s(maxOf(fewest, 0), 0) + "-" + d2s(most, 0) + " pixel";
}

// Leaves the mask of the particles that count as the open image.
function analyzeParticles() {
    columns = "area mean standard min centroid perimeter bounding shape feret's integrated";
    run("Set Measurements...", columns + " redirect=tenon-plane");

    options = sizeOption();
    options += " circularity=" + d2s(min_circularity, 9) + "-1 show=Masks display clear";
    if (exclude_edges) {
        options += " exclude";
    }

    setThreshold(255, 255);
    run("Analyze Particles...", options);
    run("Grays");
}

function drawOutlines() {
    setThreshold(255, 255);
    run("Create Selection");
    isFound = selectionType() != -1;

    selectImage("tenon-plane");
    run("RGB Color");
    if (isFound) {
        run("Restore Selection");
        setForegroundColor(255, 128, 0);
        run("Draw", "slice");
    }
}

chooseSlice();
if (pixel_size > 0) {
    setVoxelSize(pixel_size, pixel_size, 1, unit);
}
getPixelSize(unit, pixelWidth, pixelHeight);
width = getWidth();
height = getHeight();

run("Duplicate...", "title=tenon-mask");
reduceNoise();
threshold = chooseThreshold();
makeMask();
analyzeParticles();
saveAs("PNG", "mask.png");

count = nResults;
total_area = 0;
for (row = 0; row < count; row++) {
    total_area += getResult("Area", row);
}
mean_area = total_area / count;
area_fraction = total_area / (width * pixelWidth * height * pixelHeight);

drawOutlines();
saveAs("PNG", "outlines.png");
